"""Games that Winnow hosts: rounds, races and challenges."""
