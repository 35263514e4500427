"""Players: rule bots, code bots and neural agents, behind one interface."""
