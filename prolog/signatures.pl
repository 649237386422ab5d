:- encoding(utf8).
:- module(signatures, [builtin/4, message_type/3, order_option/3, gamestate_name/2, property_name/2,
                       innate_belief/3, gives/2, field/4]).

/** <module> The one table of what the language has built in

The checks, the translation, the editor and the manual all read it.
*/

%!  builtin(?Name, ?Group, ?Labels, ?Help)
builtin('Log', output, ['Message'], "Writes a value to the log.").
builtin('Speak', output, ['Message'], "Says a value aloud.").

builtin('Trigger', mind, ['PlanName'], "Marks a plan, or every plan of a goal, as triggered, and runs its OnTrigger.").
builtin('DeTrigger', mind, ['PlanName'], "Clears a plan's mark, and drops its intention, waiting run or queue.").
builtin('IsAlreadyTriggered', mind, ['PlanName'], "Whether a plan is triggered or waiting.").
builtin('ClearMind', mind, [], "Detriggers every plan.").
builtin('Activate', mind, ['PerceptionName'], "Starts a perception.").
builtin('Deactivate', mind, ['PerceptionName'], "Stops a perception.").
builtin('IsActive', mind, ['PerceptionName'], "Whether a perception is active.").
builtin('FindPlan', mind, ['Operators', 'Goal'], "A list of steps that lead from this agent's beliefs to the goal, or null if the search finds none.").

% Its label depends on the message's type.
builtin('SendMessage', message, [], "Sends a message, which arrives in the next turn.").

builtin('MyId', society, [], "This agent's id.").
builtin('Agents', society, ['Module'], "The ids of the living agents that run or use a module, ascending.").
builtin('Sender', society, [], "In a handler, the belief's source; in a spawned agent's Init, its parent; else whose Achieve asked for this run, or this agent's id.").
builtin('Spawn', society, ['Module'], "Starts an agent of a module in the next turn; this agent is then told a belief Spawned, with the child's id as its key.").
builtin('Die', society, [], "Makes this agent dead from the next turn.").
builtin('Stop', society, [], "Ends the simulation after this turn.").

builtin('Fail', failing, ['Message'], "Ends the clause with a fault.").
builtin('Assert', failing, ['Condition', 'Message'], "Ends the clause with a fault unless the condition holds.").

builtin('Abs', numbers, ['X'], "X without its sign.").
builtin('Floor', numbers, ['X'], "X rounded down.").
builtin('Ceil', numbers, ['X'], "X rounded up.").
builtin('Round', numbers, ['X'], "The whole number nearest to X; halves go up.").
builtin('Sqrt', numbers, ['X'], "The square root of X.").
builtin('Sin', numbers, ['X'], "The sine of X radians.").
builtin('Cos', numbers, ['X'], "The cosine of X radians.").
builtin('Atan2', numbers, ['Y', 'X'], "The angle of the point (X, Y), in radians.").
builtin('Pow', numbers, ['X', 'Y'], "X to the power of Y.").
builtin('Min', numbers, ['A', 'B'], "The smaller of two numbers.").
builtin('Max', numbers, ['A', 'B'], "The larger of two numbers.").
builtin('Distance', numbers, ['A', 'B'], "The distance between two positions or entities; null if one has no position.").

builtin('Random', chance, [], "A number from this agent's own random stream: at least 0, and less than 1.").
builtin('RandomInt', chance, ['Low', 'High'], "A random whole number from Low to High, both included.").

builtin('Append', data, ['List', 'Item'], "Adds an item to the end of a list.").
builtin('Remove', data, ['From', 'At'], "Removes an item by index or an entry by key, and gives it, or null.").
builtin('Contains', data, ['In', 'Item'], "Whether a list has the item, a record the key, or a string the substring.").
builtin('Copy', data, ['Value'], "A deep copy that can be changed.").
builtin('Sort', data, ['List'], "A new list of the same numbers or strings, ascending.").
builtin('SortBy', data, ['List', 'Entry'], "A new list of the same items, ascending by one entry; ties keep their order.").
builtin('Reverse', data, ['List'], "A new list of the same items, last first.").
builtin('Split', data, ['Text', 'Separator'], "The parts of a text between its separators; its characters if the separator is empty.").
builtin('Number', data, ['Text'], "The number that a text spells, or null.").
builtin('Fixed', data, ['X', 'Digits'], "X as text, with that many digits after the point.").

builtin('Look', senses, ['Id'], "That entity if it is in sight, else null.").
builtin('Nearby', senses, ['Class', 'Range'], "The other entities of a class, whoever owns them, that are in sight and within the range, nearest first.").
builtin('Template', senses, ['Type'], "The figures of a type of unit or building, or of a technology, with the player's bonuses; null if there is no such type.").
builtin('CanBuild', senses, ['Type', 'X', 'Z'], "Whether a building can be placed there; false on unexplored ground.").

builtin('WalkTo', orders, ['X', 'Z'], "Walks to a place.").
builtin('AttackWalk', orders, ['X', 'Z'], "Walks to a place, and fights the enemies on the way.").
builtin('Construct', orders, ['Type', 'X', 'Z', 'Angle'], "Lays a foundation and builds it. The angle is in radians.").
builtin('Repair', orders, ['Id'], "Builds a foundation, or repairs a building.").
builtin('Gather', orders, ['Id'], "Gathers from a supply, or collects a treasure.").
builtin('ReturnResource', orders, ['Id'], "Carries what the unit holds to a drop site.").
builtin('Garrison', orders, ['Id'], "Goes inside a building.").
builtin('Attack', orders, ['Id'], "Attacks an entity.").
builtin('Halt', orders, [], "Drops every order.").
builtin('ChangeStance', orders, ['Stance'], "Sets how a unit answers an enemy on its own: 'violent', 'aggressive', 'defensive', 'passive' or 'standground'.").
builtin('Formation', orders, ['Name', 'Ids'], "Puts units in a formation: 'box', 'column_closed', 'column_open', 'line_closed', 'line_open' or 'battle_line'; 'none' ends it.").
builtin('Train', orders, ['Type', 'Count'], "Adds a batch of 1 to 100 units to the building's queue.").
builtin('Research', orders, ['Type'], "Adds a technology to the building's queue.").
builtin('Unload', orders, ['Id'], "Lets one garrisoned unit out.").
builtin('UnloadAll', orders, [], "Lets every garrisoned unit out.").

%!  message_type(?Type, ?Label, ?Help)
message_type('Tell', 'Belief', "The receiver stores the belief.").
message_type('Forget', 'Belief', "The receiver removes the belief.").
message_type('Ask', 'Belief', "The receiver tells the sender what it holds under that name and key.").
message_type('Achieve', 'PlanName', "The receiver triggers the plan, if it has it.").
message_type('Abandon', 'PlanName', "The receiver detriggers the plan.").
message_type('TellHow', 'Plan', "The receiver adds the plan.").
message_type('ForgetHow', 'PlanName', "The receiver removes the plan.").

%!  order_option(?Order, ?Option, ?Help)
order_option(Order, 'Queued', "Follows the current order in place of replacing it.") :-
    builtin(Order, orders, _, _).
order_option(Order, 'Group', "Orders several of the player's entities, whose 'Ids' come first.") :-
    builtin(Order, orders, Labels, _),
    \+ memberchk('Ids', Labels).

%!  gamestate_name(?Name, ?Help)
gamestate_name('Turn', "The turn, from 1.").
gamestate_name('Time', "Game time in seconds.").
gamestate_name('Map', "The map's size and shape.").
gamestate_name('Player', "The figures of this agent's player.").
gamestate_name('Me', "This agent's own entity; null for a service agent.").
gamestate_name('Friends', "The player's other entities in sight, nearest first.").
gamestate_name('Enemies', "The enemy entities in sight, nearest first.").
gamestate_name('Supplies', "Nature's and the player's own supplies in sight, nearest first.").
gamestate_name('Treasures', "The treasures in sight, nearest first.").
gamestate_name('Events', "What happened to this agent in the last turn.").

%!  property_name(?Name, ?Help)
property_name(length, "How many items, characters or entries there are; 0 for null.").
property_name(keys, "The keys of a record, or of a belief's data, as a new list.").
property_name(name, "A belief's name.").
property_name(key, "A belief's key.").
property_name(believeTrue, "Whether a belief is held true.").
property_name(source, "The id of the agent that sent a belief, or this agent's own.").

%!  innate_belief(?Name, ?Keys, ?Entries)
%   The runtime makes these.
innate_belief('KnownAgents', ['Me'], ['Id', 'Name']).
innate_belief('Spawned', [], ['Module']).

%!  gives(?Origin, ?Type)
%   A Type is a shape of field/4, list(Shape) or plain. `argument` is the type of the command's first argument.
gives(gamestate('Map'), map).
gives(gamestate('Player'), player).
gives(gamestate('Me'), entity).
gives(gamestate('Friends'), list(entity)).
gives(gamestate('Enemies'), list(entity)).
gives(gamestate('Supplies'), list(entity)).
gives(gamestate('Treasures'), list(entity)).
gives(gamestate('Events'), list(event)).
gives(command('Look'), entity).
gives(command('Nearby'), list(entity)).
gives(command('Template'), template).
gives(command('Copy'), argument).
gives(command('SortBy'), argument).
gives(command('Reverse'), argument).

%!  field(?Shape, ?Name, ?Type, ?Help)
field(entity, 'Id', plain, "The entity's id, which is also its agent's.").
field(entity, 'Type', plain, "The full name of its template; for a foundation, that of the building to be.").
field(entity, 'Classes', plain, "The list of its classes. A foundation also has 'Foundation'.").
field(entity, 'Owner', plain, "The id of the player that owns it; 0 for nature.").
field(entity, 'Position', position, "Where it is; null while it is garrisoned.").
field(entity, 'Hitpoints', plain, "The health that it has left; null if it has no health.").
field(entity, 'MaxHitpoints', plain, "Its health when unharmed; null if it has no health.").
field(entity, 'Resource', plain, "Of a supply or treasure: 'Food', 'Wood', 'Stone' or 'Metal'.").
field(entity, 'Kind', plain, "Of a supply: its kind, such as 'tree', 'fruit' or 'grain'. Of a treasure: 'treasure'.").
field(entity, 'Amount', plain, "Of a supply or treasure: how much is left; 1000000000 if it never runs out.").
field(entity, 'Progress', plain, "Of a foundation: how far it is built, in percent.").
field(entity, 'Idle', plain, "Of the player's own: whether a unit has nothing to do, or a building's queue is empty.").
field(entity, 'Activity', plain, "Of the player's units: 'Idle', 'Walking', 'Gathering', 'Returning', 'Building', 'Attacking', 'Healing', 'Fleeing' or 'Garrisoned'.").
field(entity, 'Stance', plain, "Of the player's units: its stance.").
field(entity, 'Target', plain, "Of the player's units: the id that its order is aimed at, or null.").
field(entity, 'Carrying', load, "Of the player's units: what it carries, or null.").
field(entity, 'Queue', list(batch), "Of the player's own: what it is training or researching, the current batch first.").
field(entity, 'Garrisoned', plain, "Of the player's own: the ids of the units inside it.").
field(entity, 'Builds', plain, "Of the player's own: the types that it can build.").
field(entity, 'Trains', plain, "Of the player's own: the types that it can train.").
field(entity, 'Researches', plain, "Of the player's own: the technologies that it offers now.").

field(position, 'X', plain, "The first coordinate on the ground, in metres.").
field(position, 'Z', plain, "The second coordinate on the ground, in metres.").

field(load, 'Resource', plain, "'Food', 'Wood', 'Stone' or 'Metal'.").
field(load, 'Amount', plain, "How much of it the unit holds.").

field(batch, 'Type', plain, "The type of unit, or the technology.").
field(batch, 'Count', plain, "How many units the batch makes.").
field(batch, 'Progress', plain, "How far it is done, in percent.").

field(map, 'Size', plain, "The map's width in metres.").
field(map, 'Circular', plain, "Whether the map is round.").

field(player, 'Id', plain, "The player's number.").
field(player, 'Civ', plain, "The player's civilisation, such as 'athen'.").
field(player, 'Phase', plain, "The phase that the player has reached: 'village', 'town' or 'city'.").
field(player, 'Population', plain, "The population in use.").
field(player, 'PopulationLimit', plain, "The population that the player's buildings allow.").
field(player, 'PopulationMax', plain, "The most population that the match allows.").
field(player, 'Resources', resources, "The player's stock.").
field(player, 'Researched', plain, "The list of the technologies that the player has.").

field(resources, 'Food', plain, "The amount of food.").
field(resources, 'Wood', plain, "The amount of wood.").
field(resources, 'Stone', plain, "The amount of stone.").
field(resources, 'Metal', plain, "The amount of metal.").

field(event, 'Kind', plain, "What happened: 'Attacked', 'Trained', 'Built', 'Researched' or 'Refused'.").
field(event, 'By', plain, "Of Attacked: the attacker's id. It may be out of sight.").
field(event, 'Id', plain, "Of Trained and Built: the new entity's id. A building and its builders all hear Built.").
field(event, 'Type', plain, "Of Researched: the technology.").
field(event, 'Order', plain, "Of Refused: the name of the order that failed.").
field(event, 'Reason', plain, "Of Refused: 'too few resources', 'requirements not met', 'site blocked', 'target gone', 'no room' or 'not ready'.").

field(template, 'Type', plain, "Its full name.").
field(template, 'Classes', plain, "The list of the type's classes.").
field(template, 'Cost', resources, "What it costs.").
field(template, 'Time', plain, "The seconds that it takes to build, train or research.").
field(template, 'Phase', plain, "The phase that it needs: 'village', 'town' or 'city'.").
field(template, 'Available', plain, "Whether the player meets its requirements now, resources aside.").
field(template, 'Hitpoints', plain, "Its health when unharmed.").
field(template, 'Speed', plain, "How fast it walks, in metres a second.").
field(template, 'Vision', plain, "How far it sees, in metres.").
field(template, 'Range', plain, "How far its main attack reaches, in metres; 0 if it has none.").
field(template, 'Damage', plain, "The damage a second of its main attack, before armour; 0 if it has none.").
field(template, 'Radius', plain, "The radius of a circle around all that it stands on, in metres.").
field(template, 'Population', plain, "The room that a unit takes, or that a building gives.").
field(template, 'GatherRates', plain, "A record of how much it gathers in a second, by the supply's Kind.").
field(template, 'Accepts', plain, "The list of the resources that can be dropped off at it.").
field(template, 'Capacity', plain, "How many units it can hold.").
