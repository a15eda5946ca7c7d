tutti_module(COLD "lobby/|ready_level|level_transfer|run_transfer"
  PUBLIC tutti_address tutti_messages)
