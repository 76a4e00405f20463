from trekkin.cli import main

main()
