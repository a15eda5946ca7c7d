tutti_module(HOT "match/|client/(live_match|log_|match_|predictor)" COLD .
  PUBLIC tutti_address tutti_messages)
