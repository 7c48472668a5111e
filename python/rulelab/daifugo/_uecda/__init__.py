"""The protocol of the UEC computer Daihinmin tournament, as a client and as a server."""
