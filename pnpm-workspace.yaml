packages:
  - packages/*
  - packages/providers/*
  - packages/strategies/*
  - packages/stores/*
  - apps/*
  - docs/examples/web-app

# No dependency may compile or download anything while installing.
ignoreScripts: true

# GPU builds of llama.cpp: over a gigabyte that most contributors never load.
ignoredOptionalDependencies:
  - "@node-llama-cpp/*-cuda"
  - "@node-llama-cpp/*-cuda-ext"
  - "@node-llama-cpp/*-vulkan"
