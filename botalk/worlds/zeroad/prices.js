// Reads what things cost before a building's multipliers, and those multipliers. Nothing here changes the game.
function priceReader() {
    const templates = Engine.QueryInterface(SYSTEM_ENTITY, IID_TemplateManager);
    const PARTS = [...Resources.GetCodes(), "time"];
    const byPart = value => Object.fromEntries(PARTS.map(part => [part, value(part)]));
    const unlessOne = parts => Object.fromEntries(Object.entries(parts || {}).filter(([, value]) => value != 1));
    // By civilisation: each of its types of building, and all that it can research.
    const researchers = new Map();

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

    // The highest, of the civilisation's types of building that research it.
    function usualMultipliers(player, technology, technologiesOf) {
        const civ = QueryPlayerIDInterface(player, IID_Identity).GetCiv();
        if (!researchers.has(civ)) {
            const own = templates.FindAllTemplates(false).filter(name => name.startsWith(`structures/${civ}/`));
            const raws = own.map(name => templates.GetTemplateWithoutValidation(name));
            researchers.set(civ, raws.map(raw => [raw, technologiesOf(raw, civ)]));
        }
        const able = researchers.get(civ).filter(([, offers]) => offers.includes(technology));
        const multiplier = (raw, part) => ApplyValueModificationsToTemplate(
            "Researcher/TechCostMultiplier/" + part, +(raw.Researcher.TechCostMultiplier?.[part] || 1), player, raw);
        return able.length ? unlessOne(byPart(part => Math.max(...able.map(([raw]) => multiplier(raw, part))))) : {};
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

    return { ofTemplate, ofTechnology, usualMultipliers, ofBuilding };
}
