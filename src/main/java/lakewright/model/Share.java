package lakewright.model;

/** What a reader in another account must do on its own side. */
public record Share(Origin origin) {}
