name: Set up Plumbline
description: Installs tea-evaluate and tib, and lets bubblewrap confine a target
inputs:
  source:
    description: A git URL, or a packed tarball
    required: true
runs:
  using: composite
  steps:
    # No setup-node here: it would change the Node on which your target runs.
    - name: Install the programs
      shell: bash
      env:
        SOURCE: ${{ inputs.source }}
      run: |
        prefix="$RUNNER_TEMP/plumbline"
        npm install --prefix "$prefix" --allow-git=all --allow-remote=all "${SOURCE:?is empty; set the variable PLUMBLINE}"
        # The programs keep this Node, even if a later step sets up an older one.
        node=$(node --print process.execPath)
        mkdir -p "$prefix/bin"
        for program in "$prefix"/node_modules/.bin/*; do
          launcher="$prefix/bin/${program##*/}"
          printf '#!/usr/bin/env bash\nexec %q %q "$@"\n' "$node" "$program" > "$launcher"
          chmod +x "$launcher"
        done
        echo "$prefix/bin" >> "$GITHUB_PATH"
    - name: Let bubblewrap confine a target
      shell: bash
      run: |
        sudo apt-get update -q
        sudo apt-get install -qy bubblewrap
        sudo sysctl --ignore -w kernel.apparmor_restrict_unprivileged_userns=0
