import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { currentLogin } from "../api/login";
import { written } from "../api/sqlText";
import { KINDS } from "../pipeline/model";
import { urlOf } from "../shell/location";
import { Icon, type IconName } from "../ui/Icon";
import { Link } from "../ui/Link";
import { Async } from "../ui/states";
import { columnsQuery, useCatalog, type Catalog, type CatalogObject } from "./catalog";

interface BranchProps {
  name: string;
  icon: IconName;
  startsOpen?: boolean;
  actions?: ReactNode;
  children: ReactNode;
}

function Branch({ name, icon, startsOpen = false, actions, children }: BranchProps): ReactNode {
  const [chosen, setOpen] = useState<boolean>();
  const open = chosen ?? startsOpen;
  return (
    <li>
      <div className="branch">
        <button aria-expanded={open} title={name} onClick={() => setOpen(!open)}>
          <Icon name="chevron" />
          <Icon name={icon} />
          <span className="clipped">{name}</span>
        </button>
        {actions}
      </div>
      {open && <ul>{children}</ul>}
    </li>
  );
}

function Columns({ object }: { object: CatalogObject }): ReactNode {
  return (
    <Async query={useQuery(columnsQuery(object))}>
      {(columns) =>
        columns.map(({ name, type }) => (
          <li key={name} className="leaf" title={`${name} ${type}`}>
            <span className="clipped">{name}</span>
            <span className="muted">{type.replace(/\(.*/, "").toLowerCase()}</span>
          </li>
        ))
      }
    </Async>
  );
}

function ObjectBranch(props: {
  object: CatalogObject;
  onInsert: (text: string) => void;
}): ReactNode {
  const { object, onInsert } = props;
  const id = written(object.name);
  const actions = (
    <>
      <button
        className="reveal"
        aria-label={`Insert ${id}`}
        title="Insert the name"
        onClick={() => onInsert(id)}
      >
        <Icon name="plus" />
      </button>
      <Link
        to={urlOf("table", { name: id })}
        className="reveal"
        aria-label={`Open ${id}`}
        title="Open"
      >
        <Icon name="open" />
      </Link>
    </>
  );
  return (
    <Branch name={object.name[2] ?? ""} icon={KINDS[object.kind].icon} actions={actions}>
      <Columns object={object} />
    </Branch>
  );
}

function filtered(catalog: Catalog, filter: string): [string, [string, CatalogObject[]][]][] {
  const matches = ({ name }: CatalogObject): boolean =>
    name.join(".").toLowerCase().includes(filter);
  return [...catalog].flatMap(([database, schemas]) => {
    const kept = [...schemas]
      .map(([schema, objects]): [string, CatalogObject[]] => [schema, objects.filter(matches)])
      .filter(([, objects]) => !filter || objects.length > 0);
    return !filter || kept.length > 0 ? [[database, kept]] : [];
  });
}

export function Explorer({ onInsert }: { onInsert: (text: string) => void }): ReactNode {
  const [filter, setFilter] = useState("");
  const current = currentLogin.get()?.worksheets;
  const tree = (catalog: Catalog): ReactNode => {
    const databases = filtered(catalog, filter.toLowerCase());
    if (databases.length === 0) return <li className="leaf muted">No objects</li>;
    return databases.map(([database, schemas]) => (
      <Branch
        key={database}
        name={database}
        icon="database"
        startsOpen={!!filter || database === current?.database}
      >
        {schemas.map(([schema, objects]) => (
          <Branch
            key={schema}
            name={schema}
            icon="folder"
            startsOpen={!!filter || schema === current?.schema}
          >
            {objects.length === 0 && <li className="leaf muted">No tables or views</li>}
            {objects.map((object) => (
              <ObjectBranch key={object.name[2]} object={object} onInsert={onInsert} />
            ))}
          </Branch>
        ))}
      </Branch>
    ));
  };
  return (
    <section className="explorer" aria-label="Objects">
      <header>
        <h2>Objects</h2>
      </header>
      <input
        type="search"
        aria-label="Filter objects"
        placeholder="Filter"
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
      />
      <Async query={useCatalog()}>{(catalog) => <ul className="tree">{tree(catalog)}</ul>}</Async>
    </section>
  );
}
