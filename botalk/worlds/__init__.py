"""The real-time strategy worlds, and what they share: entities, sight, orders and events."""
