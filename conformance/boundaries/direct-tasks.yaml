version: 1
needs: [direct-tasks/requests-run/launch-single-example]
subjects:
  - name: single
    schema: direct-request
    valid: { mode: direct, role: scout, name: Look, task: Job A, access: read }
    templates: &templates
      - for: invalid
        keys: [access]
        requirement: direct-tasks/access-required
        scenario: &refused
          given: &faulty { directRequest: { value: $valid, fault: { set: $set, remove: $remove } } }
          when: [sendRequest]
          then: { requestRefused: { at: $field } }
      # An item of a list has no name of its own.
      - for: invalid
        keys: [/tasks/0, /chain/0]
        requirement: direct-tasks/request-shape
        scenario: { given: *faulty, when: [sendRequest], then: { requestRefused: { mentions: [$key] } } }
      - { for: invalid, requirement: direct-tasks/request-shape, scenario: *refused }
      # Whether a Role or a model exists is no matter of shape.
      - for: valid
        except: [role, model]
        requirement: direct-tasks/request-shape
        scenario:
          given: { directRequest: { value: $changed } }
          when: [sendRequest]
          then: { requestAccepted: true }

  - name: parallel
    schema: direct-request
    valid: { mode: direct, tasks: [&task { role: scout, name: Look, task: Job A, access: read }] }
    # A further key beside a list is a second shape, which the authored cases test.
    except: [/surplus]
    templates: *templates

  - name: steps
    schema: direct-request
    valid: { mode: direct, chain: [*task] }
    # A step has the keys of a parallel task.
    except: [/surplus, mode, role, name, task, kind, model, modelClass, continueFrom]
    templates: *templates
