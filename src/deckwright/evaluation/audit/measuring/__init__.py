"""The stage that measures a frozen roster on fresh deals."""
