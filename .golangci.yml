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
