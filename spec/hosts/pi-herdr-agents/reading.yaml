locations:
  - { layer: user, path: "{agentDir}/agents" }
  - { layer: project, path: "{cwd}/.pi/agents" }
releases:
  - range: <3.0.0
    evidence: read
    builtinRoles:
      - name: adversarial-reviewer
      - name: planner
      - name: poteto
      - name: reviewer
      - name: scout
      - name: visual-tester
      - name: worker
