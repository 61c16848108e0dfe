version: "2"

run:
  tests: true
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gochecknoinits
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    misspell:
      locale: US
    # Imports run one way: main -> bot -> commands -> rules.
    depguard:
      rules:
        rules:
          files: ["**/rules/**/*.go", "!$test"]
          deny:
            - { pkg: fleshwound/commands, desc: the rules know nothing of commands }
            - { pkg: fleshwound/bot, desc: the rules know nothing of the bot }
            - { pkg: fleshwound/config, desc: the rules take no configuration }
            - { pkg: github.com/bwmarrin/discordgo, desc: the rules know nothing of Discord }
            - { pkg: os, desc: the rules read no files }
            - { pkg: time, desc: the rules have no clock }
            - { pkg: crypto/rand, desc: the caller supplies the dice }
        encounter:
          files: ["**/rules/encounter/*.go"]
          deny:
            - { pkg: fleshwound/rules/tribe8, desc: an encounter serves either system }
            - { pkg: fleshwound/rules/oldschool, desc: an encounter serves either system }
        commands:
          files: ["**/commands/**/*.go", "**/commands/*.go"]
          deny:
            - { pkg: fleshwound/bot, desc: commands know nothing of the bot }
            - { pkg: fleshwound/config, desc: commands take no configuration }
            - { pkg: github.com/bwmarrin/discordgo, desc: commands know nothing of Discord }
        # Within commands, each layer may import only those after it:
        # systems, handlers, board, foes, call, narration, crowd, game, system.
        systems:
          files: ["**/commands/internal/systems/**", "!$test"]
          deny:
            - { pkg: fleshwound/commands$, desc: imports run down }
        handlers:
          files: ["**/commands/internal/handlers/**", "!$test"]
          deny:
            - { pkg: fleshwound/commands$, desc: imports run down }
            - { pkg: fleshwound/commands/internal/systems, desc: imports run down }
            - { pkg: fleshwound/commands/internal/handlers, desc: no family of handlers knows another }
        board:
          files: ["**/commands/internal/board/**", "!$test"]
          deny:
            - { pkg: fleshwound/commands$, desc: imports run down }
            - { pkg: fleshwound/commands/internal/systems, desc: imports run down }
            - { pkg: fleshwound/commands/internal/handlers, desc: imports run down }
        foes:
          files: ["**/commands/internal/foes/**", "!$test"]
          deny:
            - { pkg: fleshwound/commands$, desc: imports run down }
            - { pkg: fleshwound/commands/internal/systems, desc: imports run down }
            - { pkg: fleshwound/commands/internal/handlers, desc: imports run down }
            - { pkg: fleshwound/commands/internal/board, desc: imports run down }
        call:
          files: ["**/commands/internal/call/**", "!$test"]
          deny:
            - { pkg: fleshwound/commands$, desc: imports run down }
            - { pkg: fleshwound/commands/internal/systems, desc: imports run down }
            - { pkg: fleshwound/commands/internal/handlers, desc: imports run down }
            - { pkg: fleshwound/commands/internal/board, desc: imports run down }
            - { pkg: fleshwound/commands/internal/foes, desc: imports run down }
        narration:
          files: ["**/commands/internal/narration/**", "!$test"]
          deny:
            - { pkg: fleshwound/commands$, desc: imports run down }
            - { pkg: fleshwound/commands/internal/systems, desc: imports run down }
            - { pkg: fleshwound/commands/internal/handlers, desc: imports run down }
            - { pkg: fleshwound/commands/internal/board, desc: imports run down }
            - { pkg: fleshwound/commands/internal/foes, desc: imports run down }
            - { pkg: fleshwound/commands/internal/call, desc: imports run down }
        crowd:
          files: ["**/commands/internal/crowd/**", "!$test"]
          deny:
            - { pkg: fleshwound/commands$, desc: imports run down }
            - { pkg: fleshwound/commands/internal/systems, desc: imports run down }
            - { pkg: fleshwound/commands/internal/handlers, desc: imports run down }
            - { pkg: fleshwound/commands/internal/board, desc: imports run down }
            - { pkg: fleshwound/commands/internal/foes, desc: imports run down }
            - { pkg: fleshwound/commands/internal/call, desc: imports run down }
            - { pkg: fleshwound/commands/internal/narration, desc: imports run down }
        game:
          files: ["**/commands/internal/game/**", "!$test"]
          deny:
            - { pkg: fleshwound/commands$, desc: imports run down }
            - { pkg: fleshwound/commands/internal/systems, desc: imports run down }
            - { pkg: fleshwound/commands/internal/handlers, desc: imports run down }
            - { pkg: fleshwound/commands/internal/board, desc: imports run down }
            - { pkg: fleshwound/commands/internal/foes, desc: imports run down }
            - { pkg: fleshwound/commands/internal/call, desc: imports run down }
            - { pkg: fleshwound/commands/internal/narration, desc: imports run down }
            - { pkg: fleshwound/commands/internal/crowd, desc: imports run down }
        system:
          files: ["**/commands/internal/system/**", "!$test"]
          deny:
            - { pkg: fleshwound/commands$, desc: imports run down }
            - { pkg: fleshwound/commands/internal/systems, desc: imports run down }
            - { pkg: fleshwound/commands/internal/handlers, desc: imports run down }
            - { pkg: fleshwound/commands/internal/board, desc: imports run down }
            - { pkg: fleshwound/commands/internal/foes, desc: imports run down }
            - { pkg: fleshwound/commands/internal/call, desc: imports run down }
            - { pkg: fleshwound/commands/internal/narration, desc: imports run down }
            - { pkg: fleshwound/commands/internal/crowd, desc: imports run down }
            - { pkg: fleshwound/commands/internal/game, desc: imports run down }
        shared:
          files: ["**/commands/**", "!**/commands/internal/systems/**", "!$test"]
          deny:
            - { pkg: fleshwound/commands/internal/systems/, desc: only the list of systems names one }
            - { pkg: fleshwound/rules/tribe8, desc: only its adapter knows a system }
            - { pkg: fleshwound/rules/oldschool, desc: only its adapter knows a system }
        config:
          files: ["**/config/*.go"]
          deny:
            - { pkg: fleshwound/bot, desc: config stands alone }
            - { pkg: fleshwound/commands, desc: config stands alone }
            - { pkg: fleshwound/rules, desc: config stands alone }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]
