// The engine silently drops a command that it cannot carry out, and does not report all that the others change.
// So we look before and after each. Nothing here changes the game.
//
// `refuse` gets a command's serial, the player's stock, and whether the entity was busy with other work.
// `touch` gets the id of each entity that a command may have changed.
function watchCommands(refuse, touch) {
    const isUpgrading = id => !!Engine.QueryInterface(id, IID_Upgrade)?.IsUpgrading();
    const isProducing = id => !!Engine.QueryInterface(id, IID_ProductionQueue)?.HasQueuedProduction();
    const inside = id => Engine.QueryInterface(id, IID_GarrisonHolder)?.GetEntities() || [];

    function watch(type, failed, isBusy = () => false) {
        const original = g_Commands[type].original || g_Commands[type];
        g_Commands[type] = function(player, command, data) {
            const before = { ...data.cmpPlayer.GetResourceCounts() };
            const busy = command.botalk !== undefined && isBusy(command.entity ?? command.entities?.[0]);
            original(player, command, data);
            const after = data.cmpPlayer.GetResourceCounts();
            const paid = Object.keys(before).some(name => before[name] != after[name]);
            data.entities?.forEach(touch);
            if (busy || (command.botalk !== undefined && failed(command, paid)))
                refuse([command.botalk, before, busy]);
        };
        g_Commands[type].original = original;
    }

    const unpaid = (command, paid) => !paid;
    watch("construct", unpaid);
    watch("barter", unpaid);
    watch("train", unpaid, isUpgrading);
    watch("research", unpaid, isUpgrading);
    // Some upgrades are free.
    watch("upgrade", command => !isUpgrading(command.entities[0]), id => isUpgrading(id) || isProducing(id));
    watch("unload", command => inside(command.garrisonHolder).includes(command.entities[0]));
    watch("unload-all", command => command.garrisonHolders.some(id => inside(id).length));
    watch("set-rallypoint", () => false);
    watch("unset-rallypoint", () => false);
}
