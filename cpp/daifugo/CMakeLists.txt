add_library(
  daifugo STATIC
  plan.cpp
  referee.cpp
  series/deal.cpp
  series/general.cpp
  series/series.cpp
  series/tally.cpp
  text/tokens.cpp)
rulelab_generate_options(daifugo daifugo)
