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
field(entity, 'CapturePoints', list(number), "Of what can be captured: the points that each player holds, by its id; nature's come first.").
field(entity, 'Idle', boolean, "Of the player's own: whether a unit has nothing to do, or a building has nothing in its queue and no upgrade under way.").
field(entity, 'Activity', word(activity), "Of the player's units: 'Idle', 'Walking', 'Gathering', 'Returning', 'Building', 'Attacking', 'Healing', 'Fleeing' or 'Garrisoned'.").
field(entity, 'Stance', word(stance), "Of the player's units: its stance.").
field(entity, 'Target', number, "Of the player's units: the id that its order is aimed at, or null.").
field(entity, 'Carrying', load, "Of the player's units: what it carries, or null.").
field(entity, 'Queue', list(batch), "Of the player's own: what it is training or researching, the current batch first.").
field(entity, 'Upgrading', batch, "Of the player's own: the upgrade that is under way, or null.").
field(entity, 'RallyPoints', list(position), "Of the player's buildings: the places that units walk to as they leave it, in order.").
field(entity, 'Garrisoned', list(number), "Of the player's own: the ids of the units inside it.").
field(entity, 'Builds', list(word(template)), "Of the player's own: the types that it can build.").
field(entity, 'Trains', list(word(template)), "Of the player's own: the types that it can train.").
field(entity, 'Researches', list(word(technology)), "Of the player's own: the technologies that it offers now.").

field(position, 'X', number, "The first coordinate on the ground, in metres.").
field(position, 'Z', number, "The second coordinate on the ground, in metres.").

field(load, 'Resource', word(resource), "'Food', 'Wood', 'Stone' or 'Metal'.").
field(load, 'Amount', number, "How much of it the unit holds.").

field(batch, 'Type', word(template)/word(technology), "The type of unit, the technology, or what an upgrade makes.").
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
field(player, 'Prices', prices, "The prices of barter; null unless the player has a market.").

field(prices, 'Buy', resources, "What each resource costs.").
field(prices, 'Sell', resources, "What each resource fetches.").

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
field(event, 'Reason', word(reason), "Of Refused: 'too few resources', 'requirements not met', 'site blocked', 'target gone', 'no room', 'not ready', 'not hurt' or 'not in this world'.").

field(price, 'Cost', resources, "What the player pays, for the whole batch.").
field(price, 'Time', number, "The seconds that the whole batch takes.").

field(template, 'Type', word(template)/word(technology), "Its full name.").
field(template, 'Classes', list(word(class)), "The list of the type's classes.").
field(template, 'Cost', resources, "What it costs, with all of the player's bonuses.").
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
field(template, 'Gatherers', number, "How many can gather from it at once; 0 if it is no supply.").
field(template, 'Accepts', list(word(resource)), "The list of the resources that can be dropped off at it.").
field(template, 'Capacity', number, "How many units it can hold.").
field(template, 'Holds', list(string), "The class patterns of the units that it can hold.").
field(template, 'GarrisonHealing', number, "The health that each unit inside it gains in a second.").
field(template, 'Attacks', list(attack), "Its attacks, the main one first.").
field(template, 'Armour', damage, "Its levels of armour. Each takes a tenth off what is left of a blow.").
field(template, 'Healing', healing, "How it heals others; null if it does not.").
field(template, 'Builds', list(word(template)), "The types that it can build, in any phase.").
field(template, 'Trains', list(word(template)), "The types that it can train, in any phase.").
field(template, 'Researches', list(word(technology)), "The technologies that it can research, in any phase.").
field(template, 'Upgrades', list(upgrade), "What it can be turned into.").
field(template, 'Limit', limit, "How many the player may have; null if any number.").
field(template, 'Changes', list(change), "Of a technology: the figures that it multiplies or adds to.").

field(attack, 'Kind', word(attack), "'Melee', 'Ranged' or 'Capture'.").
field(attack, 'Damage', damage, "The damage of one blow or arrow, before armour.").
field(attack, 'Capture', number, "The capture points that one blow takes.").
field(attack, 'Range', number, "How far it reaches, in metres.").
field(attack, 'MinRange', number, "The distance within which it cannot hit, in metres.").
field(attack, 'Interval', number, "The seconds from one blow to the next.").
field(attack, 'Bonuses', list(bonus), "The targets against which it is stronger or weaker.").
field(attack, 'CannotHit', list(string), "The class patterns of what it cannot be aimed at.").

field(damage, 'Hack', number, "Of blades.").
field(damage, 'Pierce', number, "Of points and arrows.").
field(damage, 'Crush', number, "Of rams and stones.").
field(damage, 'Fire', number, "Of flames.").

field(bonus, 'Against', list(string), "The class patterns of the targets.").
field(bonus, 'Multiplier', number, "What a blow is multiplied by.").

field(healing, 'Hitpoints', number, "The health that it restores at a time.").
field(healing, 'Interval', number, "The seconds from one time to the next.").
field(healing, 'Range', number, "How far it reaches, in metres.").
field(healing, 'Heals', list(string), "The class patterns of what it can heal.").

field(upgrade, 'Type', word(template), "The full name of what the entity becomes.").
field(upgrade, 'Cost', resources, "What the upgrade costs.").
field(upgrade, 'Time', number, "The seconds that it takes.").
field(upgrade, 'Phase', word(phase), "The phase that it needs: 'village', 'town' or 'city'.").

field(limit, 'Category', string, "A name, such as 'Hero'. The types of one category count together.").
field(limit, 'AtOnce', number, "How many of the category the player may have now.").
field(limit, 'PerMatch', number, "How many of this type it may train in the whole match; null if any number.").

field(change, 'Figure', string, "Its path in 0 A.D.'s templates, such as 'Attack/Melee/Damage/Hack'.").
field(change, 'Affects', list(string), "The class patterns of what is changed; empty if everything is.").
field(change, 'Multiplier', number, "What the figure is multiplied by.").
field(change, 'Addend', number, "What is added to it.").

%!  public_shape(?State, ?Shape)
%   That Gamestate name lists only other players' entities. Their shape is `entity` without its private fields.
public_shape('Allies', ally).
public_shape('Enemies', enemy).

%!  entity_shape(+Shape) is semidet.
entity_shape(Shape) :- ( Shape == entity -> true ; public_shape(_, Shape) ).

%!  private_field(?Name)
%   An entity shows it only to its owner.
private_field(Name) :-
    member(Name, ['Idle', 'Activity', 'Stance', 'Target', 'Carrying', 'Queue', 'Upgrading', 'RallyPoints', 'Garrisoned',
                  'Builds', 'Trains', 'Researches']).
