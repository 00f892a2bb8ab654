// Image Hover 3.1 (Eriku33/Foundry-VTT-Image-Hover: image-hover.js). It shows the art of whatever `hoverToken` names.
const art = document.body.appendChild(Object.assign(document.createElement("div"), { id: "image-hover-hud" }));

Hooks.on("hoverToken", (token, isHovered) => (art.innerText = isHovered ? token.actor.name : ""));
