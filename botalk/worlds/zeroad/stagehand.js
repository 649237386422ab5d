// The only script of Botalk's that changes the game. It sets the scenes of tests, and is never sent to a match.
// It is sent anew with each call, and so leaves nothing behind that another script could use.
function stagehand(tool, ...rest) {
    // In metres. Nothing can move at the map's edge, and no unit wades deeper.
    const EDGE = 12;
    const DEEPEST = 2;
    const system = iid => Engine.QueryInterface(SYSTEM_ENTITY, iid);
    // For a change that the engine tells its AI players nothing of.
    const announce = id => Engine.QueryInterface(id, IID_AIProxy).NotifyChange();

    const tools = {
        clearMap() {
            tools.remove(Engine.GetEntitiesWithInterface(IID_Position));
            // This makes the engine forget what has been explored.
            system(IID_RangeManager).SetLosCircular(false);
        },
        hasGround(name, x, z) {
            const radius = system(IID_Terrain).GetMapSize() / 2;
            const distance = system(IID_RangeManager).GetLosCircular() ? Math.hypot : Math.max;
            const depth = system(IID_WaterManager).GetWaterLevel(x, z) - system(IID_Terrain).GetGroundLevel(x, z);
            const floats = system(IID_TemplateManager).GetTemplate(name).Position?.Floating == "true";
            return distance(Math.abs(x - radius), Math.abs(z - radius)) <= radius - EDGE && (floats || depth <= DEEPEST);
        },
        spawn(name, player, x, z, isFoundation) {
            const id = Engine.AddEntity(isFoundation ? "foundation|" + name : name);
            if (id == INVALID_ENTITY)
                return null;
            Engine.QueryInterface(id, IID_Position).JumpTo(x, z);
            Engine.QueryInterface(id, IID_Ownership).SetOwner(player);
            if (isFoundation)
                Engine.QueryInterface(id, IID_Foundation).InitialiseConstruction(name);
            return id;
        },
        remove(ids) {
            ids.forEach(id => Engine.DestroyEntity(id));
            Engine.FlushDestroyedEntities();
        },
        kill(id) {
            const health = Engine.QueryInterface(id, IID_Health);
            if (health)
                health.Kill();
            else
                Engine.DestroyEntity(id);
            Engine.FlushDestroyedEntities();
        },
        setHitpoints: (id, hitpoints) => Engine.QueryInterface(id, IID_Health).SetHitpoints(hitpoints),
        setAmount(id, resource, amount) {
            const supply = Engine.QueryInterface(id, IID_ResourceSupply);
            if (supply?.IsInfinite())
                return false;
            if (supply) {
                supply.maxAmount = Math.max(supply.maxAmount, amount);
                supply.SetAmount(amount);
            } else {
                Engine.QueryInterface(id, IID_Treasure).resources = { [resource]: amount };
            }
            announce(id);
            return true;
        },
        setResources: (player, counts) => QueryPlayerIDInterface(player).SetResourceCounts(counts),
        grantPhase(player, civ, phase) {
            const name = [civ, "generic"].map(end => `phase_${phase}_${end}`).find(each => TechnologyTemplates.Has(each));
            QueryPlayerIDInterface(player, IID_TechnologyManager).ResearchTechnology(name);
        },
        clearQueue: id => Engine.QueryInterface(id, IID_ProductionQueue).ResetQueue(),
    };
    return tools[tool](...rest);
}
