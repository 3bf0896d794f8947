from opconform.cli import main

main()
