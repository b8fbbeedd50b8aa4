"""Cases, judges and pictures for particular lessons. The checker itself knows none of them."""
