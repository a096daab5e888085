<?php
// Lists a location's children with the ground that each stands on, by PDO and json_decode alone.
// Usage: php read_map.php 'pgsql:host=localhost;dbname=game;user=game' aldor

[, $dsn, $address] = $argv;
$db = new PDO($dsn);

$query = $db->prepare('SELECT id, name, representation_data FROM locations WHERE address = ?');
$query->execute([$address]);
$location = $query->fetch(PDO::FETCH_OBJ);
if (!$location || $location->representation_data === null) {
    fwrite(STDERR, "There is no map at $address.\n");
    exit(1);
}
$map = json_decode($location->representation_data, flags: JSON_THROW_ON_ERROR);
echo "$location->name: $map->width by $map->height cells\n";

$query = $db->prepare(
    'SELECT name, map_x, map_y FROM locations WHERE parent_id = ? AND map_x IS NOT NULL ORDER BY id'
);
$query->execute([$location->id]);
foreach ($query->fetchAll(PDO::FETCH_OBJ) as $child) {
    $ground = $map->terrain->legend[$map->terrain->grid[(int) $child->map_y][(int) $child->map_x]];
    echo "$child->name: $ground->name\n";
}
