tutti_module(PUBLIC tutti_replay tutti_levels)
file(GLOB samples CONFIGURE_DEPENDS samples/*)
tutti_embed(golden.txt ${samples})
