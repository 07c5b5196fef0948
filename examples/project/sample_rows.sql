INSERT INTO ferries_dev.raw.vessels VALUES ('Petrel', 120), ('Skua', 80);

INSERT INTO ferries_dev.raw.sailings VALUES
    (1, CURRENT_DATE() - 40, 'North Isle', 'Petrel', 96, 12.50),
    (2, CURRENT_DATE() - 30, 'Sound', 'Skua', 41, 6.00),
    (3, CURRENT_DATE() - 20, 'North Isle', 'Petrel', 110, 12.50),
    (4, CURRENT_DATE() - 2, 'Sound', 'Skua', 60, 6.00),
    (5, CURRENT_DATE() - 1, 'North Isle', 'Petrel', 75, 13.00);
