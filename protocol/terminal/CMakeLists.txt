find_package(CLI11 REQUIRED)
tutti_module(PUBLIC tutti_levels PRIVATE tutti_messages CLI11::CLI11)
