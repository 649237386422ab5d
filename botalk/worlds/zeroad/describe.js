// Reads entities, templates and players out of the simulation. Nothing here changes the game.
// `reader` is of figures.js, `prices` of prices.js and `ground` of ground.js.
// `release` is what releases.py says of this release of the game.
function describer(reader, prices, ground, release) {
    const system = iid => Engine.QueryInterface(SYSTEM_ENTITY, iid);
    const templates = system(IID_TemplateManager);
    const technologiesOf = player => QueryPlayerIDInterface(player, IID_TechnologyManager);
    // By id, with nature first, as they were at the start.
    const everyone = system(IID_GuiInterface).GetSimulationState().players;
    const hasAllies = player => everyone[player].isMutualAlly.some((allied, other) => allied && other != player);
    // With Cartography, the game would count all that allies see as explored and visible for the player.
    const isWithheld = (player, name) => name == "unlock_shared_los" && hasAllies(player);
    const civOf = player => QueryPlayerIDInterface(player, IID_Identity).GetCiv();
    const isTechnology = name => !name.includes("/") && TechnologyTemplates.Has(name);
    const bareName = name => name.slice(name.lastIndexOf("|") + 1);
    const sum = values => Object.values(values || {}).reduce((total, value) => total + (+value || 0), 0);

    function entity(id, bots) {
        const component = iid => Engine.QueryInterface(id, iid);
        const position = component(IID_Position);
        const ownership = component(IID_Ownership);
        if (!position || !ownership || ownership.GetOwner() < 0 || !component(IID_Identity))
            return undefined;
        const facts = { id, type: bareName(templates.GetCurrentTemplateName(id)), owner: ownership.GetOwner() };
        if (position.IsInWorld()) {
            const place = position.GetPosition2D();
            facts.place = [place.x, place.y];
        }
        const health = component(IID_Health);
        if (health)
            facts.health = [health.GetHitpoints(), health.GetMaxHitpoints()];
        const supply = component(IID_ResourceSupply);
        if (supply) {
            const type = supply.GetType();
            facts.supply = [type.generic, type.specific, supply.IsInfinite() ? null : supply.GetCurrentAmount()];
        }
        const treasure = component(IID_Treasure);
        if (treasure) {
            const [richest] = Object.entries(treasure.Resources()).sort((a, b) => b[1] - a[1]);
            if (richest)
                facts.supply = [richest[0], "treasure", +richest[1]];
        }
        const foundation = component(IID_Foundation);
        if (foundation)
            facts.progress = foundation.GetBuildPercentage();
        facts.capture = component(IID_Capturable)?.GetCapturePoints();
        // Of any player, since a bot's units may be in an ally's building.
        facts.garrisoned = component(IID_GarrisonHolder)?.GetEntities();
        if (bots.includes(facts.owner))
            addPrivateFacts(facts, component);
        return facts;
    }

    function addPrivateFacts(facts, component) {
        facts.vision = component(IID_Vision)?.GetRange();
        const unitAI = component(IID_UnitAI);
        if (unitAI) {
            facts.state = unitAI.IsIdle() ? "IDLE" : unitAI.GetCurrentState();
            facts.stance = unitAI.GetStanceName();
            const target = unitAI.order?.data?.target;
            // Under the fog of war, an order is aimed at a stand-in for the real entity.
            facts.target = (target && Engine.QueryInterface(target, IID_Mirage)?.GetParent()) || target;
        }
        const load = component(IID_ResourceGatherer)?.GetCarryingStatus()[0];
        if (load?.amount)
            facts.load = [load.type, load.amount];
        facts.queue = component(IID_ProductionQueue)?.GetQueue()
            .map(item => [item.unitTemplate || item.technologyTemplate, item.count || 1, item.progress]);
        const upgrade = component(IID_Upgrade);
        if (upgrade?.IsUpgrading())
            facts.upgrading = [upgrade.GetUpgradingTo(), 1, upgrade.GetProgress()];
        facts.rally = component(IID_RallyPoint)?.pos.map(point => [point.x, point.z]);
        facts.builds = component(IID_Builder)?.GetEntitiesList().filter(name => !name.includes("wallset"));
        facts.pricing = prices.ofBuilding(facts.id);
        facts.trains = component(IID_Trainer)?.GetEntitiesList();
        facts.researches = component(IID_Researcher)?.GetTechnologiesList()
            .flatMap(offer => offer?.pair ? [offer.top, offer.bottom] : offer ? [offer] : [])
            .filter(name => !isWithheld(facts.owner, name));
    }

    function template(player, name) {
        if (isTechnology(name))
            return technology(player, name);
        if (!name.includes("/") || !templates.TemplateExists(name))
            return undefined;
        const raw = templates.GetTemplateWithoutValidation(name);
        if (!raw?.Identity)
            return undefined;
        const data = system(IID_GuiInterface).GetTemplateData(player, { templateName: name });
        if (!data)
            return undefined;
        const needsOf = part => withPrerequisites(neededTechnologies(part[release.requirements]), raw.Identity.Civ);
        const attack = data.attack?.Ranged || data.attack?.Melee;
        const shape = data.obstruction?.shape;
        return {
            ...reader.ofEntity(player, raw, data, needsOf),
            classes: classesOf(raw),
            placement: ground.placement(player, raw),
            price: prices.ofTemplate(player, raw),
            needs: needsOf(raw.Identity),
            hitpoints: data.health,
            speed: data.speed?.walk,
            vision: raw.Vision && ApplyValueModificationsToTemplate("Vision/Range", +raw.Vision.Range, player, raw),
            range: attack?.maxRange,
            damage: attack && sum(attack.Damage) * 1000 / attack.repeatTime,
            radius: shape?.width ? Math.hypot(shape.width, shape.depth) / 2 : shape?.radius,
            population: data.population?.bonus || data.cost?.population,
            rates: data.resourceGatherRates,
            accepts: data.resourceDropsite?.types,
            capacity: data.garrisonHolder?.capacity,
            holds: raw.GarrisonHolder?.List?._string,
            researches: everyTechnology(raw, civOf(player)),
        };
    }

    function classesOf(raw) {
        const own = GetIdentityClasses(raw.Identity);
        return [...new Set([...own, ...own.flatMap(name => release.otherClasses[name] || [])])];
    }

    // A requirement is some names, or a tree of them. A name after "!" is one that must not be researched.
    function neededTechnologies(requirement) {
        if (typeof requirement == "string")
            return requirement.split(/\s+/).filter(name => !name.startsWith("!"));
        const parts = requirement ? [requirement.Techs?._string, requirement.All, requirement.Any] : [];
        return parts.flatMap(neededTechnologies);
    }

    // The technologies that must come before this one, and those that must come before them.
    function prerequisites(name, civ) {
        const raw = TechnologyTemplates.Get(name);
        const required = (DeriveTechnologyRequirements(raw, civ) || []).flatMap(each => each.techs || []);
        return withPrerequisites([raw.supersedes, ...required], civ);
    }

    function withPrerequisites(names, civ) {
        return names.filter(name => name && isTechnology(name)).flatMap(name => [name, ...prerequisites(name, civ)]);
    }

    function everyTechnology(raw, civ) {
        return (raw.Researcher?.Technologies?._string || "").split(/\s+/)
            .map(name => name.replace("{civ}", isTechnology(name.replace("{civ}", civ)) ? civ : "generic"))
            .filter(isTechnology)
            .flatMap(name => {
                const pair = TechnologyTemplates.Get(name);
                return pair.top ? [pair.top, pair.bottom] : [name];
            });
    }

    function technology(player, name) {
        const raw = TechnologyTemplates.Get(name);
        return {
            ...reader.ofTechnology(raw),
            classes: ["Technology"],
            price: prices.ofTechnology(raw),
            multipliers: prices.usualMultipliers(player, name, everyTechnology),
            needs: prerequisites(name, civOf(player)),
        };
    }

    function isAvailable(player, name) {
        const known = technologiesOf(player);
        if (isWithheld(player, name))
            return false;
        if (isTechnology(name))
            return !known.IsTechnologyResearched(name) && !known.IsTechnologyQueued(name) && known.CanResearch(name);
        return known.CanProduce(name);
    }

    function player(id) {
        const figures = QueryPlayerIDInterface(id);
        const known = technologiesOf(id);
        return {
            civ: civOf(id),
            state: figures.GetState(),
            phase: ["city", "town"].find(phase => known.IsTechnologyResearched("phase_" + phase)) || "village",
            population: [figures.GetPopulationCount(), figures.GetPopulationLimit(), figures.GetMaxPopulation()],
            resources: figures.GetResourceCounts(),
            prices: figures.CanBarter() ? system(IID_Barter).GetPrices(figures) : undefined,
        };
    }

    function statistics(id) {
        const all = QueryPlayerIDInterface(id, IID_StatisticsTracker).GetStatistics();
        return {
            units_trained: all.unitsTrained.total,
            units_lost: all.unitsLost[release.unitCounter],
            kills: all.enemyUnitsKilled[release.unitCounter],
            buildings_built: all.buildingsConstructed.total,
            buildings_lost: all.buildingsLost[release.buildingCounter],
            explored_percent: all.percentMapExplored,
            gathered: all.resourcesGathered,
        };
    }

    return {
        everyone, entity, template, isAvailable, player, statistics, technologiesOf,
        limits: reader.limits, standingTypes: prices.standingTypes,
    };
}
