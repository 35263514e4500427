from deckwright.cli.main import run

run()
