"""Pictures that show no race: tables, the podium, the gallery of tracks and the lesson."""
