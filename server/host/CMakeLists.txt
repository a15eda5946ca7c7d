tutti_module(HOT matches/tick_thread COLD . PUBLIC tutti_link tutti_records)
