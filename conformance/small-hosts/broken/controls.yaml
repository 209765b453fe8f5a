# What discovery finds on the hosts that have controls.
locations: [{ layer: user, path: "{agentDir}/agents" }]
refresh: none
write: { toolsForm: comma }
launch: { result: message }
