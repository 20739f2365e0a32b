// Takes the place of the script that 0 A.D. runs in games without a display.
// It prints the world as the engine has loaded it, and ends the game after ten
// seconds of play.

Trigger.prototype.PrintWorld = function() {
  const terrain = Engine.QueryInterface(SYSTEM_ENTITY, IID_Terrain);
  const templates = Engine.QueryInterface(SYSTEM_ENTITY, IID_TemplateManager);
  const size = terrain.GetMapSize();
  const heights = [];
  for (let z = 0; z <= size; z += 4) {
    const row = [];
    for (let x = 0; x <= size; x += 4) row.push(terrain.GetGroundLevel(x, z));
    heights.push(row);
  }
  const entities = [];
  for (const id of Engine.GetEntitiesWithInterface(IID_Position)) {
    const position = Engine.QueryInterface(id, IID_Position);
    if (!position.IsInWorld()) continue;
    entities.push({
      template: templates.GetCurrentTemplateName(id),
      player: Engine.QueryInterface(id, IID_Ownership)?.GetOwner() ?? 0,
      x: position.GetPosition2D().x,
      z: position.GetPosition2D().y,
      radians: position.GetRotation().y,
    });
  }
  const water = Engine.QueryInterface(SYSTEM_ENTITY, IID_WaterManager).GetWaterLevel(0, 0);
  const players = Engine.QueryInterface(SYSTEM_ENTITY, IID_PlayerManager).GetAllPlayers()
    .map(number => QueryPlayerIDInterface(number))
    .map(player => ({resources: player.GetResourceCounts(), allies: player.GetAllies()}));
  // The engine drops long lines.
  for (const piece of JSON.stringify({heights, water, entities, players}).match(/.{1,4000}/g)) {
    print(`\nWORLD ${piece}\n`);
  }
};

Trigger.prototype.FinishProbe = function() {
  print("\nPLAYED\n");
  Engine.QueryInterface(SYSTEM_ENTITY, IID_EndGameManager).MarkPlayerAndAlliesAsWon(1, () => "", () => "");
};

{
  const trigger = Engine.QueryInterface(SYSTEM_ENTITY, IID_Trigger);
  trigger.RegisterTrigger("OnInitGame", "PrintWorld", {enabled: true});
  trigger.DoAfterDelay(10000, "FinishProbe", {});
}
