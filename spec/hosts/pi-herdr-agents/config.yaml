# Before 2.0.0 the file lay in the package's own folder.
config: { format: herdr-config, path: "{agentDir}/herdr-agents/config.json" }
