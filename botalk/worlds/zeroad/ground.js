// Reports what ground.py needs to answer the terrain senses and place buildings. Nothing here changes the game.
//
// The first report has everything, and later ones what changed. Grids go by x, then z.
function watchGround(bots) {
    const TILE = 4;
    const TERRITORY_TILE = 8;
    const UNITS_A_METRE = 92;
    const CUT_OFF = 16;
    const system = iid => Engine.QueryInterface(SYSTEM_ENTITY, iid);
    const [terrain, territory, sight, templates] =
        [IID_Terrain, IID_TerritoryManager, IID_RangeManager, IID_TemplateManager].map(system);
    const size = terrain.GetMapSize();
    const corners = size / TILE + 1;
    const grid = (length, at) => Array.from({ length }, (_, i) => Array.from({ length }, (_, j) => at(i, j)));

    // By player. The game's own record may count what an ally sees, so we follow each player's entities.
    const explored = new Map(bots.map(player => [player, new Uint8Array(corners * corners)]));
    // By entity, as last reported: the owner and vision of a bot's, its obstruction, and its claim to territory.
    const viewers = new Map();
    const obstructions = new Map();
    const claims = new Map();
    // By template.
    const sizes = new Map();
    let water;

    // The width and depth of what a template stands on. A gate's several parts count as one.
    function sizeOf(obstruction) {
        const parts = obstruction.Static ? [obstruction.Static] : Object.values(obstruction.Obstructions || {});
        return [["@x", "@width"], ["@z", "@depth"]].map(([offset, extent]) =>
            Math.max(0, ...parts.map(part => 2 * Math.abs(part[offset] || 0) + +part[extent])));
    }

    function placement(player, raw) {
        const rules = raw.BuildRestrictions;
        if (!rules || !raw.Obstruction)
            return undefined;
        const modified = (path, value) => ApplyValueModificationsToTemplate("BuildRestrictions/" + path, value, player, raw);
        const limit = name => rules.Distance[name] && modified("Distance/" + name, +rules.Distance[name]);
        const square = raw.Footprint?.Square;
        return [
            rules.PlacementType,
            sizeOf(raw.Obstruction),
            square ? Math.max(square["@width"], square["@depth"]) / 2 : +(raw.Footprint?.Circle?.["@radius"] || 0),
            modified("Territory", rules.Territory).split(/\s+/),
            rules.Distance && [rules.Distance.FromClass._string ?? rules.Distance.FromClass, limit("MinDistance"), limit("MaxDistance")],
        ];
    }

    function obstructionOf(id, position) {
        if (!position || !Engine.QueryInterface(id, IID_Obstruction))
            return undefined;
        const name = templates.GetCurrentTemplateName(id);
        if (!sizes.has(name)) {
            const own = templates.GetTemplateWithoutValidation(name).Obstruction;
            sizes.set(name, own.Active == "true" && own.BlockFoundation == "true" ? sizeOf(own) : undefined);
        }
        if (!sizes.get(name))
            return undefined;
        const place = position.GetPosition2D();
        return [place.x, place.y, position.GetRotation().y, ...sizes.get(name)];
    }

    function claimOf(id, position, owner) {
        if (!position || !Engine.QueryInterface(id, IID_TerritoryInfluence))
            return undefined;
        const own = templates.GetTemplateWithoutValidation(templates.GetCurrentTemplateName(id)).TerritoryInfluence;
        const modified = name => ApplyValueModificationsToEntity("TerritoryInfluence/" + name, +own[name], id);
        return [owner, modified("Radius"), modified("Weight"), position.GetPosition2D()];
    }

    // Whether the value differs from the last that was kept for that entity.
    function renew(kept, id, value) {
        const text = value && JSON.stringify(value);
        if (text === kept.get(id))
            return false;
        if (value)
            kept.set(id, text);
        else
            kept.delete(id);
        return true;
    }

    function explore(id, x, z, found) {
        const [player, range] = viewers.get(id);
        const seen = explored.get(player), fresh = found.get(player);
        const radius = range / TILE, column = x / TILE, row = z / TILE;
        for (let i = Math.max(0, Math.ceil(column - radius)); i <= column + radius && i < corners; ++i) {
            const half = Math.sqrt(Math.max(0, radius * radius - (i - column) * (i - column)));
            const last = Math.min(corners - 1, Math.floor(row + half));
            for (let j = Math.max(0, Math.ceil(row - half)); j <= last; ++j)
                if (!seen[i * corners + j]) {
                    seen[i * corners + j] = 1;
                    // The game never shows the map's very edge.
                    if (isExploredInGame(player, i, j))
                        fresh.push(i * corners + j);
                }
        }
    }

    const isExploredInGame = (player, i, j) => sight.GetLosVisibilityPosition(i * TILE, j * TILE, player) != "hidden";

    // A match begins with each player's territory explored, and one that we join may be well under way.
    function exploredAtFirst(player) {
        const { hasSharedLos, isMutualAlly } = system(IID_GuiInterface).GetSimulationState().players[player];
        const isShared = hasSharedLos && isMutualAlly.filter(Boolean).length > 1;
        const own = grid(corners, (i, j) =>
            isExploredInGame(player, i, j) && (!isShared || territory.GetOwner(i * TILE, j * TILE) == player)).flat();
        explored.get(player).set(own);
        return [...own.keys()].filter(corner => own[corner]);
    }

    function tileOfTerritory(i, j) {
        const x = i * TERRITORY_TILE, z = j * TERRITORY_TILE;
        const owner = territory.GetOwner(x, z);
        return owner && owner + CUT_OFF * territory.IsTerritoryBlinking(x, z);
    }

    // `changed` has the ids of the entities that came, went or changed. `moved` has the places of the others that moved.
    function changes(changed, moved) {
        const isFirst = water === undefined;
        const answer = { water: system(IID_WaterManager).GetWaterLevel(0, 0), obstructions: [] };
        const found = new Map(bots.map(player => [player, isFirst ? exploredAtFirst(player) : []]));
        // The game tells of a change of territory a turn late.
        let areBordersMoved = answer.water !== water;
        water = answer.water;

        function follow(id) {
            let position = Engine.QueryInterface(id, IID_Position);
            if (!position?.IsInWorld())
                position = undefined;
            const owner = Engine.QueryInterface(id, IID_Ownership)?.GetOwner();
            const obstruction = obstructionOf(id, position);
            if (renew(obstructions, id, obstruction))
                answer.obstructions.push([id, obstruction]);
            if (renew(claims, id, claimOf(id, position, owner)))
                areBordersMoved = true;
            const range = position && explored.has(owner) && Engine.QueryInterface(id, IID_Vision)?.GetRange();
            if (range) {
                const place = position.GetPosition2D();
                viewers.set(id, [owner, range]);
                explore(id, place.x, place.y, found);
            } else {
                viewers.delete(id);
            }
        }

        changed.forEach(follow);
        for (const [id, [x, z]] of moved) {
            if (obstructions.has(id) || claims.has(id))
                follow(id);
            else if (viewers.has(id))
                explore(id, x, z, found);
        }
        answer.explored = [...found];
        if (areBordersMoved)
            answer.territory = grid(size / TERRITORY_TILE, tileOfTerritory);
        if (isFirst) {
            answer.heights = grid(corners, (i, j) => Math.round(terrain.GetGroundLevel(i * TILE, j * TILE) * UNITS_A_METRE));
            answer.circular = sight.GetLosCircular();
        }
        return answer;
    }

    return { changes, placement };
}
