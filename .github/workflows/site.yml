name: Publish the site

# Only the owner starts this. Tower Merge is not in the default, as it uses another's trademark.
on:
  workflow_dispatch:
    inputs:
      games:
        description: The games that the site holds
        default: sprouts summoner
      relay:
        description: The wss:// address of a relay, if there is one

jobs:
  publish:
    runs-on: ubuntu-latest
    container: rust:bookworm
    permissions: { contents: read, pages: write, id-token: write }
    environment: github-pages
    steps:
      - uses: actions/checkout@v4
      - run: ./dev web $GAMES ${RELAY:+--relay "$RELAY"}
        env: { GAMES: "${{ inputs.games }}", RELAY: "${{ inputs.relay }}" }
      - uses: actions/upload-pages-artifact@v3
        with: { path: dist/web }
      - uses: actions/deploy-pages@v4
