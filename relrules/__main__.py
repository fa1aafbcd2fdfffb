"""`python -m relrules`."""

from relrules.cli.app import main

if __name__ == "__main__":
    main()
