// Reads what things cost before a building's multipliers, and those multipliers. Nothing here changes the game.
function priceReader() {
    const templates = Engine.QueryInterface(SYSTEM_ENTITY, IID_TemplateManager);
    const PARTS = [...Resources.GetCodes(), "time"];
    const byPart = value => Object.fromEntries(PARTS.map(part => [part, value(part)]));
    const unlessOne = parts => Object.fromEntries(Object.entries(parts || {}).filter(([, value]) => value != 1));
    const buildings = templates.FindAllTemplates(false).filter(name => name.startsWith("structures/"));
    // By civilisation and type of building: all that it can research.
    const offers = new Map();

    // The game's tooltips round these, which can cost a batch one more than the game takes.
    function ofTemplate(player, raw) {
        const modified = (path, value) => ApplyValueModificationsToTemplate(path, +value || 0, player, raw);
        return raw.Cost && byPart(part => part == "time" ?
            modified("Cost/BuildTime", raw.Cost.BuildTime) :
            modified("Cost/Resources/" + part, raw.Cost.Resources?.[part]));
    }

    function ofTechnology(raw) {
        return { ...raw.cost, time: raw.researchTime };
    }

    function standingTypes(player) {
        return Object.keys(QueryPlayerIDInterface(player, IID_TechnologyManager).GetTypeCountsByClass().Structure || {});
    }

    // The highest among the types of building that research it: those that the player has, else its civilisation's.
    function usualMultipliers(player, technology, technologiesOf) {
        const civ = QueryPlayerIDInterface(player, IID_Identity).GetCiv();
        const rawOf = name => templates.GetTemplateWithoutValidation(name);
        const researches = name => {
            if (!offers.has(civ + name))
                offers.set(civ + name, technologiesOf(rawOf(name), civ));
            return offers.get(civ + name).includes(technology);
        };
        const researching = names => names.filter(researches).map(rawOf);
        const standing = researching(standingTypes(player));
        const able = standing.length ? standing : researching(buildings.filter(name => name.includes(`/${civ}/`)));
        const multiplier = (raw, part) => ApplyValueModificationsToTemplate(
            "Researcher/TechCostMultiplier/" + part, +(raw.Researcher.TechCostMultiplier?.[part] || 1), player, raw);
        return able.length ? unlessOne(byPart(part => Math.max(...able.map(raw => multiplier(raw, part))))) : {};
    }

    function ofBuilding(id) {
        const trainer = Engine.QueryInterface(id, IID_Trainer);
        const researcher = Engine.QueryInterface(id, IID_Researcher);
        if (!trainer && !researcher)
            return undefined;
        return [
            unlessOne(trainer?.trainCostMultiplier),
            unlessOne(researcher?.GetTechCostMultiplier()),
            trainer ? ApplyValueModificationsToEntity(
                "Trainer/BatchTimeModifier", +(trainer.template?.BatchTimeModifier || 1), id) : 1,
        ];
    }

    return { ofTemplate, ofTechnology, standingTypes, usualMultipliers, ofBuilding };
}
