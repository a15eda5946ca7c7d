tutti_module(HOT matches/tick COLD . PUBLIC tutti_link tutti_records)
