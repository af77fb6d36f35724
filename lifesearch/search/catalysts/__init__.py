"""Still lifes that change a reaction and are whole again afterwards."""
