"""Names, looks, kit, biographies and the words for events. They use none of a life's dice."""
