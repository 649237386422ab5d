// The engine's own answers, to hold Botalk's against. Its preview entities are no part of the simulation.
function engineGround(question, ...rest) {
    const system = iid => Engine.QueryInterface(SYSTEM_ENTITY, iid);
    const sight = (player, x, z) => system(IID_RangeManager).GetLosVisibilityPosition(x, z, player);
    const owner = (x, z) => system(IID_TerritoryManager).GetOwner(x, z);

    // `judge` gets the preview's components, once it stands at each place.
    function preview(name, player, places, judge) {
        const id = Engine.AddLocalEntity("preview|" + name);
        const component = iid => Engine.QueryInterface(id, iid);
        component(IID_Ownership).SetOwner(player);
        const answers = places.map(([x, z, angle]) => {
            component(IID_Position).JumpTo(x, z);
            component(IID_Position).SetYRotation(angle);
            return judge(component, x, z);
        });
        component(IID_Position).MoveOutOfWorld();
        Engine.DestroyEntity(id);
        return answers;
    }

    const questions = {
        // As its construct command judges a site, under the fairness rule of `!CanBuild`.
        sites(player, name, sites) {
            const template = system(IID_TemplateManager).GetTemplate(name);
            const turns = template.BuildRestrictions.PlacementType == "shore";
            const turned = sites.map(([x, z, angle]) => [x, z, (turns ? GetDockAngle(template, x, z) : angle) ?? angle]);
            return preview(name, player, turned, (component, x, z) =>
                (sight(player, x, z) == "visible" || sight(player, x, z) == "fogged" && owner(x, z) == player) &&
                component(IID_BuildRestrictions).CheckPlacement().success);
        },
        // Trees and buildings count here, so clear the map first.
        passable: (passabilityClass, places) => preview("units/athen/infantry_spearman_b", 1, places.map(place => [...place, 0]),
            component => component(IID_Obstruction).CheckFoundation(passabilityClass, false) == "success"),
        territory: (player, places) => places.map(([x, z]) => sight(player, x, z) == "hidden" ? null : owner(x, z)),
    };
    return questions[question](...rest);
}
