"""What both real-time strategy games share: entities, sight, orders and events."""
