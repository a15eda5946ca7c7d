tutti_embed(levels/lanterns.json levels/maestro.json)
tutti_module(HOT music/ COLD . PUBLIC tutti_packed tutti_level_json)
