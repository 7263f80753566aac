"""Who answers a choice: a list, the autopilot or a plan."""
