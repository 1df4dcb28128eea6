"""The window: it shows state and passes on intents."""
