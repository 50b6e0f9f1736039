// One program draws faces, edges and the floor. A face's normal comes from its slope on screen, so meshes need none.

const vertexShader = `#version 300 es
layout(location = 0) in vec3 corner;
layout(location = 1) in vec4 rowX;
layout(location = 2) in vec4 rowY;
layout(location = 3) in vec4 rowZ;
layout(location = 4) in vec4 colour;
uniform vec3 centre, zoom;
uniform mat3 axes;
uniform bool seeThrough;
out vec3 seen;
flat out vec4 tint;
void main() {
  vec4 at = vec4(corner, 1);
  seen = (vec3(dot(rowX, at), dot(rowY, at), dot(rowZ, at)) - centre) * axes;
  tint = colour;
  gl_Position = (colour.a < 1.0) == seeThrough ? vec4(seen * zoom, 1) : vec4(2, 2, 2, 1);
}`;

const fragmentShader = `#version 300 es
precision highp float;
in vec3 seen;
flat in vec4 tint;
uniform vec2 ink; // of a line: its brightness and its strength. Zero for a face
uniform vec3 sky;
out vec4 pixel;
void main() {
  vec3 normal = normalize(cross(dFdx(seen), dFdy(seen)));
  float lamp = max(dot(normal, vec3(-0.42, 0.5, 0.76)), 0.0);
  float light = 0.56 + 0.36 * lamp + 0.14 * dot(normal, sky) + 0.06 * pow(lamp, 16.0);
  float strength = ink.y > 0.0 ? ink.y * sqrt(tint.a) : tint.a;
  pixel = vec4(tint.rgb * (ink.y > 0.0 ? ink.x : light), 1) * strength;
}`;

/** @param {WebGL2RenderingContext} gl */
export function useProgram(gl) {
  const program = gl.createProgram();
  for (const [kind, source] of /** @type {const} */ ([[gl.VERTEX_SHADER, vertexShader], [gl.FRAGMENT_SHADER, fragmentShader]])) {
    const shader = gl.createShader(kind);
    if (!shader) continue; // the context is lost
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) throw new Error(`WebGL: ${gl.getProgramInfoLog(program)}`);
  gl.useProgram(program);
  return Object.fromEntries(["centre", "zoom", "axes", "seeThrough", "ink", "sky"].map((name) => [name, gl.getUniformLocation(program, name)]));
}
