"""Running the app: its database, its processes and what stands between them and the network."""
