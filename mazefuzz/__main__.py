from mazefuzz.cli.app import main

main()
