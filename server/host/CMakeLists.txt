tutti_module(COLD . PUBLIC tutti_link tutti_records)
