"""An audit, as stages that hand each other plain values. `pipeline` runs them in order."""
