tutti_module(COLD . PUBLIC tutti_replay tutti_level_io)
file(GLOB samples CONFIGURE_DEPENDS samples/*)
tutti_embed(golden.txt ${samples})
