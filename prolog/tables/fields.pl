:- encoding(utf8).
:- module(table_fields, [gamestate/3, property/4, innate_belief/3, field/4, private_field/1,
                         public_shape/2, entity_shape/1]).

/** <module> What a program can read without making it: the game's state, properties, and the world's records

infer/kinds.pl describes the kinds. A shape is the name of a sort of record that the standard worlds give.

A field may also be word(Sort), a word of vocabularies.pl, or numbers_by(Sort), a record with such words as its keys.

A field's kind serves the warnings, the editor and the manual. No guard may be dropped on its word: a field can be
absent, and another world may put anything there.
*/

%!  gamestate(?Name, ?Kind, ?Help)
gamestate('Turn', number, "The turn, from 1.").
gamestate('Time', number/null, "Game time in seconds.").
gamestate('Map', map, "The map's size and shape.").
gamestate('Player', player, "The figures of this agent's player.").
gamestate('Players', list(participant), "Everyone who plays in the match, in order of id.").
gamestate('Me', entity, "This agent's own entity; null for a service agent.").
gamestate('Friends', list(entity), "The player's other entities in sight, nearest first.").
gamestate('Allies', list(entity), "The allied players' entities in sight, nearest first.").
gamestate('Enemies', list(entity), "The enemy entities in sight, nearest first.").
gamestate('Supplies', list(entity), "Nature's and the player's own supplies in sight, nearest first.").
gamestate('Treasures', list(entity), "The treasures in sight, nearest first.").
gamestate('Events', list(event), "What happened to this agent in the last turn.").

%!  property(?Name, ?Kind, ?Function, ?Help)
property(length, number, length, "How many items, characters or entries there are; 0 for null.").
property(keys, list(number/string), keys_of, "The keys of a record, or of a belief's data, as a new list.").
property(name, string/null, name_of, "A belief's name.").
property(key, number/string/null, key_of, "A belief's key.").
property(believeTrue, boolean/null, truth_of, "Whether a belief is held true.").
property(source, number/null, source_of, "The id of the agent that sent a belief, or this agent's own.").
property(removed, boolean/null, removed_of, "Whether a belief is the event of a removal.").

%!  innate_belief(?Name, ?Keys, ?Entries)
%   The runtime makes these.
innate_belief('KnownAgents', ['Me'], ['Id', 'Name']).
innate_belief('Spawned', [], ['Module']).

%!  field(?Shape, ?Name, ?Kind, ?Help)
field(entity, 'Id', number, "The entity's id, which is also its agent's.").
field(entity, 'Type', word(template), "The full name of its template; for a foundation, that of the building to be.").
field(entity, 'Classes', list(word(class)), "The list of its classes. A foundation also has 'Foundation'.").
field(entity, 'Owner', number, "The id of the player that owns it; 0 for nature.").
field(entity, 'Position', position, "Where it is; null while it is garrisoned.").
field(entity, 'Hitpoints', number, "The health that it has left; null if it has no health.").
field(entity, 'MaxHitpoints', number, "Its health when unharmed; null if it has no health.").
field(entity, 'Resource', word(resource), "Of a supply or treasure: 'Food', 'Wood', 'Stone' or 'Metal'.").
field(entity, 'Kind', word(supply), "Of a supply: its kind, such as 'tree', 'fruit' or 'grain'. Of a treasure: 'treasure'.").
field(entity, 'Amount', number, "Of a supply or treasure: how much is left; 1000000000 if it never runs out.").
field(entity, 'Progress', number, "Of a foundation: how far it is built, in percent.").
field(entity, 'Idle', boolean, "Of the player's own: whether a unit has nothing to do, or a building's queue is empty.").
field(entity, 'Activity', word(activity), "Of the player's units: 'Idle', 'Walking', 'Gathering', 'Returning', 'Building', 'Attacking', 'Healing', 'Fleeing' or 'Garrisoned'.").
field(entity, 'Stance', word(stance), "Of the player's units: its stance.").
field(entity, 'Target', number, "Of the player's units: the id that its order is aimed at, or null.").
field(entity, 'Carrying', load, "Of the player's units: what it carries, or null.").
field(entity, 'Queue', list(batch), "Of the player's own: what it is training or researching, the current batch first.").
field(entity, 'Garrisoned', list(number), "Of the player's own: the ids of the units inside it.").
field(entity, 'Builds', list(word(template)), "Of the player's own: the types that it can build.").
field(entity, 'Trains', list(word(template)), "Of the player's own: the types that it can train.").
field(entity, 'Researches', list(word(technology)), "Of the player's own: the technologies that it offers now.").

field(position, 'X', number, "The first coordinate on the ground, in metres.").
field(position, 'Z', number, "The second coordinate on the ground, in metres.").

field(load, 'Resource', word(resource), "'Food', 'Wood', 'Stone' or 'Metal'.").
field(load, 'Amount', number, "How much of it the unit holds.").

field(batch, 'Type', word(template)/word(technology), "The type of unit, or the technology.").
field(batch, 'Count', number, "How many units the batch makes.").
field(batch, 'Progress', number, "How far it is done, in percent.").

field(map, 'Size', number, "The map's width in metres.").
field(map, 'Circular', boolean, "Whether the map is round.").

field(player, 'Id', number, "The player's number.").
field(player, 'Civ', word(civ), "The player's civilisation, such as 'athen'.").
field(player, 'Phase', word(phase), "The phase that the player has reached: 'village', 'town' or 'city'.").
field(player, 'Population', number, "The population in use.").
field(player, 'PopulationLimit', number, "The population that the player's buildings allow.").
field(player, 'PopulationMax', number, "The most population that the match allows.").
field(player, 'Resources', resources, "The player's stock.").
field(player, 'Researched', list(word(technology)), "The list of the technologies that the player has.").

field(participant, 'Id', number, "The player's number, which is the Owner of its entities.").
field(participant, 'Civ', word(civ), "Its civilisation.").
field(participant, 'Relation', word(relation), "What it is to this agent's player: 'self', 'ally' or 'enemy'.").
field(participant, 'Defeated', boolean, "Whether it is out of the match.").

field(resources, 'Food', number, "The amount of food.").
field(resources, 'Wood', number, "The amount of wood.").
field(resources, 'Stone', number, "The amount of stone.").
field(resources, 'Metal', number, "The amount of metal.").

field(event, 'Kind', word(event), "What happened: 'Attacked', 'Trained', 'Built', 'Researched' or 'Refused'.").
field(event, 'Turn', number, "From `!EventsSince` only: the turn in which `!Gamestate:Events` held it.").
field(event, 'By', number, "Of Attacked: the attacker's id. It may be out of sight.").
field(event, 'Id', number, "Of Trained and Built: the new entity's id. A building and its builders all hear Built.").
field(event, 'Type', word(technology), "Of Researched: the technology.").
field(event, 'Order', word(order), "Of Refused: the name of the order that failed.").
field(event, 'Reason', word(reason), "Of Refused: 'too few resources', 'requirements not met', 'site blocked', 'target gone', 'no room' or 'not ready'.").

field(template, 'Type', word(template)/word(technology), "Its full name.").
field(template, 'Classes', list(word(class)), "The list of the type's classes.").
field(template, 'Cost', resources, "What it costs.").
field(template, 'Time', number, "The seconds that it takes to build, train or research.").
field(template, 'Phase', word(phase), "The phase that it needs: 'village', 'town' or 'city'.").
field(template, 'Available', boolean, "Whether the player meets its requirements now, resources aside.").
field(template, 'Hitpoints', number, "Its health when unharmed.").
field(template, 'Speed', number, "How fast it walks, in metres a second.").
field(template, 'Vision', number, "How far it sees, in metres.").
field(template, 'Range', number, "How far its main attack reaches, in metres; 0 if it has none.").
field(template, 'Damage', number, "The damage a second of its main attack, before armour; 0 if it has none.").
field(template, 'Radius', number, "The radius of a circle around all that it stands on, in metres.").
field(template, 'Population', number, "The room that a unit takes, or that a building gives.").
field(template, 'GatherRates', numbers_by(supply), "A record of how much it gathers in a second, by the supply's Kind.").
field(template, 'Accepts', list(word(resource)), "The list of the resources that can be dropped off at it.").
field(template, 'Capacity', number, "How many units it can hold.").

%!  public_shape(?State, ?Shape)
%   That Gamestate name lists only other players' entities. Their shape is `entity` without its private fields.
public_shape('Allies', ally).
public_shape('Enemies', enemy).

%!  entity_shape(+Shape) is semidet.
entity_shape(Shape) :- ( Shape == entity -> true ; public_shape(_, Shape) ).

%!  private_field(?Name)
%   An entity shows it only to its owner.
private_field(Name) :-
    member(Name, ['Idle', 'Activity', 'Stance', 'Target', 'Carrying', 'Queue', 'Garrisoned', 'Builds', 'Trains', 'Researches']).
