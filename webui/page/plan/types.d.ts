/** The shapes of docs/reference/plan-view.md, and of what the plan view makes of them. Lengths are world mm. */
declare namespace Plan {
  type Vec = number[];

  interface Arm { chain: Vec[]; centre: Vec; offset: number; length: number }
  /** A box is the lowest x, y, z and then the highest. */
  interface Item { id?: string; name: string; type: string; at: Vec; box?: number[]; arm?: Arm }
  interface Layout { load: string; time: string; objects: Item[]; notes: string[] }
  interface Row { id?: string; name: string; grade: string; at?: Vec; order?: number }
  interface Overlay { kind: string; age: "current" | "outdated" | "other_load"; time: string; marks: Row[]; what_if?: string[]; tried?: Item[] }
  interface Cell { x: number; y: number; reached: number; margin: number | null; blocked: boolean; collides?: boolean }
  interface Placement { robot: string; points: number; map: { step: number; cells: Cell[] }; best?: Api.Pose }

  /** Solids go from large to small. */
  interface Scene { load: string; time: string; notes: string[]; solids: Item[]; robots: Item[]; welds: Item[]; byId: Map<string, Item> }
  /** A point of a result or of a pending change. An arrow leads to `to`, where `ghost` is the object's box. */
  interface Mark extends Item { to?: Vec; ghost?: number[]; detail?: string }
  /** One entry of the legend. Marks with a `path` are joined in their order; `tile` makes each a square on the floor. */
  interface Group { label: string; shape: import("./glyphs.js").Shape; tone: string; marks: Mark[]; path?: boolean; tile?: number; quiet?: boolean }
  /** `tried` has robots where a what-if supposes them. */
  interface Layer { title: string; groups: Group[]; warnings: string[]; faded?: boolean; tried?: Item[] }
}
