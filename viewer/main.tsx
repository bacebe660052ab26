import { render } from "preact";
import { required } from "../src/core/errors.js";
import { App } from "./app.js";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/charts.css";
import "./styles/rollout.css";

render(<App />, required(document.getElementById("app"), "page element"));
