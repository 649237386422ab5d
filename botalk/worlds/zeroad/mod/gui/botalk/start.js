// Starts the match that Botalk has written down. The request /reset cannot: it always seats its viewer as player 1.
function init() {
    // The game is back at its main menu. No other match could be played in it, so it ends.
    if (Engine.ConfigDB_GetValue("user", "botalk.started"))
        return Engine.Exit ? Engine.Exit() : Promise.resolve();
    Engine.ConfigDB_CreateValue("user", "botalk.started", "true");

    const page = Engine.GetGUIObjectByName("start");
    page.onTick = () => {
        page.onTick = () => {};
        const { attributes, player } = Engine.ReadJSONFile("gui/botalk/match.json");
        const name = attributes.settings.PlayerData[player - 1].Name;
        Engine.StartGame(attributes, player, true);
        Engine.SwitchGuiPage("page_loading.xml", { attribs: attributes, playerAssignments: { local: { player, name } } });
    };
    return undefined;
}
