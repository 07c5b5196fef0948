import { after, before, describe } from "node:test";
import { accessFlows } from "./flows/access";
import { pipelineFlows } from "./flows/pipeline";
import { projectFlows } from "./flows/projects";
import { worksheetFlows } from "./flows/worksheet";
import { startWorld, type World } from "./harness";

// The flows share one server and one browser, and each keeps to objects of its own.
describe("the console in a browser", () => {
  const world = {} as World;
  before(async () => Object.assign(world, await startWorld()));
  after(() => world.stop());

  accessFlows(world);
  pipelineFlows(world);
  worksheetFlows(world);
  projectFlows(world);
});
