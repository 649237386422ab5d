// Which tiles of the map are under water, by x and then z. Nothing here changes the game.
function water() {
    const TILE = 4;
    const terrain = Engine.QueryInterface(SYSTEM_ENTITY, IID_Terrain);
    const sea = Engine.QueryInterface(SYSTEM_ENTITY, IID_WaterManager);
    const centres = Array.from({ length: terrain.GetMapSize() / TILE }, (_, tile) => (tile + 0.5) * TILE);
    return centres.map(x => centres.map(z => terrain.GetGroundLevel(x, z) < sea.GetWaterLevel(x, z)));
}
